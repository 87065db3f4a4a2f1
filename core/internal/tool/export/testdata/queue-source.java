KafkaSource<String> source = KafkaSource.<String>builder().setTopics("words")
    .setValueOnlyDeserializer(new SimpleStringSchema()).build();
DataStream<String> words = env.fromSource(source, WatermarkStrategy.noWatermarks(), "words");
Table result = tEnv.fromDataStream(words, Schema.newBuilder()
    .columnByMetadata("rowtime", "TIMESTAMP_LTZ(3)")
    .watermark("rowtime", "SOURCE_WATERMARK()")
    .build());
result.execute().print();
