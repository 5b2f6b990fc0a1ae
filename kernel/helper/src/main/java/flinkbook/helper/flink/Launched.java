package flinkbook.helper.flink;

import flinkbook.helper.capture.Recording;
import flinkbook.helper.jobs.JobControl;
import org.apache.flink.core.execution.JobClient;

/** A job that a cluster has accepted. */
public record Launched(Recording recording, JobControl control, JobClient client) {}
