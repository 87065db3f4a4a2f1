//go:build !js

package sample

import "golang.org/x/text/encoding/simplifiedchinese"

func fromGBK(piece []byte) ([]byte, *trouble) {
	text, err := simplifiedchinese.GB18030.NewDecoder().Bytes(piece)
	if err != nil {
		return nil, ambiguity("encoding", encodingChoices(), "sample-data.encoding")
	}
	return text, nil
}
