package stored

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/catalog"
)

// placeKind is the way in which a place keeps what is written to it.
type placeKind uint8

const (
	// nowhere is a connector that only prints, drops or makes up rows.
	nowhere placeKind = iota
	// files keep every change, and a reader gets those that are there when it starts.
	files
	// topic keeps every change, and a reader goes on to get those that come later.
	topic
	// database keeps the table that the changes leave.
	database
)

// place is where a table's rows lie. Tables that have the same place share their rows, whatever their names and columns.
type place struct {
	kind    placeKind
	address string
}

func placeOf(d *catalog.Definition) place {
	option := func(keys ...string) (found string) {
		for _, key := range keys {
			found = cmp.Or(found, d.Options[key].Value)
		}
		return found
	}
	at := func(kind placeKind, server, name string) place {
		if name == "" {
			return place{kind, "table " + strconv.Itoa(d.Serial)}
		}
		return place{kind, server + " " + name}
	}
	name := d.Options.ConnectorName()
	family, _, _ := strings.Cut(strings.TrimPrefix(name, "upsert-"), "-")
	switch {
	case slices.Contains([]string{"print", "blackhole", "datagen", "faker", "socket"}, name):
		return place{}
	case name == "filesystem":
		return at(files, "", path.Clean(strings.TrimPrefix(option("path", "connector.path"), "file:")))
	case slices.Contains([]string{"kafka", "pulsar", "kinesis", "rabbitmq"}, family):
		return at(topic, family+" "+option("properties.bootstrap.servers"), option("topic", "topics", "stream", "stream.arn", "connector.topic"))
	case name == "jdbc":
		url, _, _ := strings.Cut(option("url"), "?")
		return at(database, url, option("table-name"))
	}
	server := family + " " + option("hosts", "uri", "fenodes", "jdbc-url", "url", "hostname") + " " + option("database-name", "database")
	return at(database, server, option("table-name", "table.identifier", "index", "collection", "path"))
}

// Address returns a name that is the same for the tables that share their rows, and whether they keep only the latest of each key.
func Address(d *catalog.Definition) (address string, isDatabase bool) {
	at := placeOf(d)
	return strings.Join(strings.Fields(at.address), " "), at.kind == database
}
