/** Writes an exception as Java prints it, without most of its frames. */
final class Traces {
    private static final int FRAMES = 6;
    /** A longer message is a plan or a list of keywords, and loses its middle. */
    private static final int MESSAGE_LENGTH = 900;

    private Traces() {}

    static String trimmed(Throwable thrown) {
        StringBuilder trace = new StringBuilder();
        for (Throwable link = thrown; link != null; link = link.getCause()) {
            trace.append(link == thrown ? "" : "Caused by: ").append(shortened(link.toString())).append('\n');
            StackTraceElement[] frames = link.getStackTrace();
            int kept = Math.min(frames.length, link.getCause() == null ? FRAMES : 1);
            for (int i = 0; i < kept; i++) {
                trace.append("\tat ").append(frames[i]).append('\n');
            }
            if (frames.length > kept) {
                trace.append("\t... ").append(frames.length - kept).append(" more\n");
            }
        }
        return trace.toString();
    }

    private static String shortened(String message) {
        if (message.length() <= MESSAGE_LENGTH) {
            return message;
        }
        return message.substring(0, MESSAGE_LENGTH / 2) + " ... " + message.substring(message.length() - MESSAGE_LENGTH / 2);
    }
}
