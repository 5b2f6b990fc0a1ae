/** The magics that need no Flink, one class each. */
package flinkbook.shell.magics;
