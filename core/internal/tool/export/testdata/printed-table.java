tEnv.fromDataStream(stream, $("f0").as("word")).execute().print();
