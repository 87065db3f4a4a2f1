package core_test

import (
	"strings"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
)

func TestHeadersAndKeysUseTheProgramsNames(t *testing.T) {
	const tuples = "DataStream<Tuple3<String, Integer, Integer>> s = env.addSource(new Stock());\n"
	const items = "public static class Item { public String a; public int b; public int c; }\nDataStream<Item> s = env.addSource(new Stock());\n"
	for _, program := range []string{
		tuples + `Table result = tEnv.fromDataStream(s, $("name"), $("qty"), $("price"));`,
		tuples + `Table result = tEnv.fromDataStream(s, "name, qty, price");`,
		tuples + `Table result = tEnv.fromDataStream(s).as("name", "qty", "price");`,
		tuples + `Table result = tEnv.fromDataStream(s, $("f0").as("name"), $("f2").as("qty"), $("f1").as("price"));`,
		tuples + `Table result = tEnv.fromDataStream(s, $("f0"), $("f2"), $("f1")).as("name", "qty", "price");`,
		tuples + `tEnv.createTemporaryView("v", s, $("name"), $("qty"), $("price")); Table result = tEnv.sqlQuery("SELECT * FROM v");`,
		items + `Table result = tEnv.fromDataStream(s, $("a").as("name"), $("c").as("qty"), $("b").as("price"));`,
	} {
		for _, data := range []string{"price;qty;name\n100;2;tea", `{"price": 100, "name": "tea", "qty": 2}`} {
			request := api.Request{Program: program, Streams: []api.StreamInput{{Name: "s", Text: data}}}
			file, err := core.Download(api.DownloadRequest{Request: request, Format: "jsonl", Final: true})
			if err != nil || file.Text != `{"name":"tea","qty":2,"price":100}`+"\n" {
				t.Errorf("%s\nwith %s: got %s, %v", program, data, file.Text, err)
			}
		}
	}
}

func TestADownloadedTableOpensInExcelAndIsReadBack(t *testing.T) {
	request := api.Request{
		Program: "DataStream<Tuple2<String, Long>> s = env.addSource(new Visits());\n" + `Table result = tEnv.fromDataStream(s, $("城市"), $("n"));`,
		Streams: []api.StreamInput{{Name: "s", Text: "北京,1\nNULL,\n"}},
	}
	for range 2 {
		file, err := core.Download(api.DownloadRequest{Request: request, Format: "csv", Final: true})
		if err != nil || !strings.HasPrefix(file.Text, "\uFEFF城市,n\r\n") || !strings.Contains(file.Text, "北京,1\r\n") ||
			!strings.Contains(file.Text, "\nNULL,\r\n") {
			t.Fatalf("got %q, %v", file.Text, err)
		}
		request.Streams[0].Text = file.Text
	}
}
