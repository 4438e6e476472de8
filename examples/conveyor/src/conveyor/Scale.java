package conveyor;

import com.jopdesign.sys.Native;
import joprt.RtThread;

final class Scale extends RtThread {
  private static final int LOAD_CELL = -64;

  private final Window weights;

  Scale(Window weights) {
    super(1, 5030);
    this.weights = weights;
  }

  public void run() {
    while (true) {
      int sum = 0;
      for (int i = 0; i < 1024; i++) sum += Native.rd(LOAD_CELL) & 0xFFF;
      weights.add(sum >> 10);
      waitForNextPeriod();
    }
  }
}
