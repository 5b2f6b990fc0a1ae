/** The Kafka broker's process. */
package flinkbook.broker;
