package core

import (
	"unsafe"

	"tableplay/core/api"
)

// attach puts each attachment in place of its stream's text. Large data comes this way, to skip JSON and a copy.
func (c call) attach(request api.Request) api.Request {
	for i, input := range request.Streams {
		if input.Attachment >= 1 && input.Attachment <= len(c.attachments) {
			data := c.attachments[input.Attachment-1]
			request.Streams[i].Text = unsafe.String(unsafe.SliceData(data), len(data))
		}
	}
	return request
}
