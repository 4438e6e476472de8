package other;

/** Overrides a package-private method, which it can only through the class between. */
public class Far extends t.Main.Between {
    public String who() { return "far"; }
}
