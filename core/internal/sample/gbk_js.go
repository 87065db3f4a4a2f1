package sample

// fromGBK refuses: the tables would add to every download, and the page decodes files with the browser's own.
func fromGBK([]byte) ([]byte, *trouble) {
	return nil, ambiguity("encoding", encodingChoices(), "sample-data.encoding")
}
