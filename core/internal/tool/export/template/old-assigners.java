
    public static <T> WatermarkStrategy<T> afterEveryRecord(
            org.apache.flink.streaming.api.functions.AssignerWithPeriodicWatermarks<T> assigner) {
        return afterEveryRecord(
                new org.apache.flink.streaming.runtime.operators.util.AssignerWithPeriodicWatermarksAdapter.Strategy<>(assigner));
    }

    public static <T> WatermarkStrategy<T> afterEveryRecord(
            org.apache.flink.streaming.api.functions.AssignerWithPunctuatedWatermarks<T> assigner) {
        return new org.apache.flink.streaming.runtime.operators.util.AssignerWithPunctuatedWatermarksAdapter.Strategy<>(assigner);
    }
