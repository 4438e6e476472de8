package conveyor;

import com.jopdesign.sys.Native;
import joprt.RtThread;

final class Gate extends RtThread {
  private static final int FLAP = -63;
  private static final int HEAVY = 2000;

  private final Window weights;

  Gate(Window weights) {
    super(2, 1000);
    this.weights = weights;
  }

  public void run() {
    while (true) {
      Native.wr(weights.mean() > HEAVY ? 1 : 0, FLAP);
      waitForNextPeriod();
    }
  }
}
