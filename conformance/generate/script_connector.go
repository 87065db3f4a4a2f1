package generate

import (
	"slices"
	"strings"
)

// spoil makes, in a careless script, one of the usual slips in a list of options.
func (g *generator) spoil(pairs []string) []string {
	if len(pairs) == 0 || !g.oneIn(2) || !g.careless {
		return pairs
	}
	i := g.between(0, len(pairs)-1)
	key, value, _ := strings.Cut(pairs[i], "=")
	switch g.between(0, 4) {
	case 0:
		return slices.Delete(pairs, i, i+1)
	case 1:
		key = pick(g, key[:len(key)-1], strings.ToUpper(key), key[strings.IndexByte(key, '.')+1:]+"s")
	case 2:
		value = strings.ToUpper(value)
	default:
		// Another name could be that of a jar which the recorder lacks, so its refusal would be no verdict.
		if key == "connector" || strings.HasSuffix(key, "format") {
			value += value[len(value)-1:]
			break
		}
		value = pick(g, "yes", "-1", "")
	}
	pairs[i] = key + "=" + value
	return pairs
}

// connectorForm is what a connector needs, and what else a table of it may have. Each list is separated by spaces.
type connectorForm struct{ needed, optional, metadata string }

func connectorForms() []connectorForm {
	const (
		server   = "topic=orders properties.bootstrap.servers=localhost:9092 "
		metadata = "partition:INT offset:BIGINT timestamp:TIMESTAMP_LTZ(3) timestamp:TIMESTAMP(3) topic:STRING headers:MAP<STRING,BYTES> timestamp:BIGINT"
	)
	return []connectorForm{
		{"connector=kafka " + server + "properties.group.id=g format=json|csv|debezium-json|canal-json|raw",
			"scan.startup.mode=earliest-offset|latest-offset|timestamp|specific-offsets scan.startup.timestamp-millis=1000 key.format=json|raw key.fields=k|k;n " +
				"value.fields-include=ALL|EXCEPT_KEY json.ignore-parse-errors=true sink.partitioner=fixed|round-robin sink.parallelism=1 " +
				"sink.delivery-guarantee=at-least-once|exactly-once scan.bounded.mode=latest-offset|timestamp topic-pattern=o.* value.format=json", metadata},
		{"connector=upsert-kafka " + server + "key.format=json|csv|raw value.format=json|csv|debezium-json",
			"value.fields-include=ALL|EXCEPT_KEY key.fields-prefix=k sink.buffer-flush.max-rows=10 sink.buffer-flush.interval=1s " +
				"value.json.ignore-parse-errors=true scan.startup.mode=earliest-offset", metadata},
		{"connector=jdbc url=jdbc:mysql://localhost:3306/d|jdbc:postgresql://localhost:5432/d table-name=orders",
			"username=u password=p lookup.cache=PARTIAL|NONE lookup.partial-cache.max-rows=10 scan.fetch-size=10 sink.max-retries=3 " +
				"sink.buffer-flush.interval=1s scan.partition.column=n lookup.cache.ttl=1min", "offset:BIGINT"},
		{"connector=datagen", "rows-per-second=5 number-of-rows=3 fields.n.kind=random|sequence fields.n.min=1 fields.n.max=9 fields.n.start=1 fields.n.end=5 " +
			"fields.k.length=4 fields.k.var-len=true fields.k.null-rate=0.5 fields.k.min=1", "offset:BIGINT"},
		{"connector=print", "print-identifier=p standard-error=true sink.parallelism=1", "offset:BIGINT"},
		{"connector=blackhole", "sink.parallelism=1", "offset:BIGINT"},
	}
}

// connector reads or writes a table with random options. It is only planned, so no connection is opened.
func (g *generator) connector() {
	g.compare = "plan"
	forms := connectorForms()
	form := pick(g, slices.Concat(forms, forms[:3], forms[:1])...)
	var options []string
	for _, needed := range strings.Fields(form.needed) {
		key, values, _ := strings.Cut(needed, "=")
		options = append(options, key+"="+pick(g, strings.Split(values, "|")...))
	}
	options = g.spoil(append(options, g.someOf(2, strings.Fields(form.optional)...)...))
	elements := []string{"k STRING", "n INT"}
	g.some(0, 1, func() {
		if key, declared, _ := strings.Cut(pick(g, strings.Fields(form.metadata)...), ":"); g.careless || strings.Contains(form.needed, "kafka") {
			elements = append(elements, "m "+declared+" METADATA FROM '"+key+"'"+pick(g, " VIRTUAL", " VIRTUAL", ""))
		}
	})
	if g.oneIn(4) != strings.Contains(form.needed, "upsert") {
		elements = append(elements, "PRIMARY KEY (k) NOT ENFORCED")
	}
	g.createTable("t", elements, options)
	table := "t"
	if hinted := g.someOf(1, strings.Fields(form.optional)...); g.oneIn(3) && hinted != nil {
		table += " /*+ OPTIONS" + g.options(hinted) + " */"
	}
	const rows = " FROM (VALUES ('tea', 1), ('tea', 2)) AS v (k, n)"
	g.say(pick(g, "SELECT * FROM "+table, "SELECT k, SUM(n) FROM "+table+" GROUP BY k", "INSERT INTO "+table+" SELECT k, n"+rows,
		"INSERT INTO "+table+" (k, n) SELECT k, SUM(n)"+rows+" GROUP BY k"))
}
