package sample

import org.apache.flink.api.common.eventtime.{SerializableTimestampAssigner, WatermarkStrategy}
import org.apache.flink.streaming.api.scala.DataStream

object SampleStreams {
  implicit class Ascending[T](stream: DataStream[T]) {

    /** Like assignAscendingTimestamps, with a watermark after every record. */
    def assignAscendingAfterEveryRecord(timestampOf: T => Long): DataStream[T] = {
      val strategy = WatermarkStrategy.forMonotonousTimestamps[T]().withTimestampAssigner(new Assigner(timestampOf))
      stream.assignTimestampsAndWatermarks(SampleData.afterEveryRecord(strategy))
    }
  }

  private class Assigner[T](timestampOf: T => Long) extends SerializableTimestampAssigner[T] {
    override def extractTimestamp(record: T, previous: Long): Long = timestampOf(record)
  }
}
