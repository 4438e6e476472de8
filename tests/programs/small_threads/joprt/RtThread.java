package joprt;

import com.jopdesign.sys.RtThreadImpl;

public class RtThread implements Runnable {
  final RtThreadImpl record;

  public RtThread(int priority, int period) { this(priority, period, 0); }

  public RtThread(int priority, int period, int offset) { record = new RtThreadImpl(this, priority, period, offset); }

  public void run() {}

  public boolean waitForNextPeriod() { return record.waitForNextPeriod(); }

  public static void startMission() { RtThreadImpl.startMission(); }
}
