package flinkbook.helper.jobs;

import java.net.URI;

/** Where jobs go. */
public interface Clusters {

    void connect(String host, int port);

    void disconnect();

    String describe();

    URI webUi();
}
