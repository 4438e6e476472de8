package conveyor;

import joprt.RtThread;

/** A belt that weighs parcels and sorts them. */
public class Main {
  public static void main(String[] arguments) {
    Window weights = new Window();
    new Gate(weights);
    new Scale(weights);
    RtThread.startMission();
    while (true) {}
  }
}
