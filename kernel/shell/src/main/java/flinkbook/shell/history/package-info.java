/** Remembers which run of which cell defined and used what, to tell when a result would be out of date. */
package flinkbook.shell.history;
