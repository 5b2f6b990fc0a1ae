package flinkbook.helper.flink;

import org.apache.flink.core.execution.JobClient;
import flinkbook.helper.jobs.JobControl;
import flinkbook.helper.capture.Recording;

/** A job that a cluster has accepted. */
public record Launched(Recording recording, JobControl control, JobClient client) {}
