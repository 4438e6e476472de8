package joprt;

public abstract class SwEvent extends RtThread {
  public SwEvent(int priority, int leastTime) {
    super(priority, leastTime);
    record.isEvent = true;
  }

  public abstract void handle();

  public final void fire() { record.fire(); }

  public final void run() {
    while (true) {
      handle();
      record.blockEvent();
    }
  }
}
