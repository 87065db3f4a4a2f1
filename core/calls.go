package core

import (
	"encoding/json"
	"fmt"
	"unsafe"

	"tableplay/core/api"
)

// Call serves one of the calls listed in package api, in JSON. Attachments are data that streams refer to by number.
func Call(method string, request []byte, attachments ...[]byte) (answer []byte) {
	defer func() {
		if fault := recover(); fault != nil {
			answer, _ = json.Marshal(api.Refusal{Refusal: fmt.Sprint(fault), Fault: true})
		}
	}()
	result, err := dispatch(method, call{request, attachments})
	if err == nil {
		answer, err = json.Marshal(result)
	}
	if err != nil {
		answer, _ = json.Marshal(api.Refusal{Refusal: err.Error()})
	}
	return answer
}

type call struct {
	request     []byte
	attachments [][]byte
}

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

func dispatch(method string, c call) (any, error) {
	switch method {
	case "run":
		return serve(c, func(request api.Request) (*api.Answer, error) { return Run(c.attach(request)), nil })
	case "convert":
		return serve(c, func(request api.ConvertRequest) (api.Conversion, error) {
			request.Request = c.attach(request.Request)
			return Convert(request)
		})
	case "feed":
		return serve(c, func(request api.FeedRequest) (api.Feed, error) {
			request.Request = c.attach(request.Request)
			return Feed(request)
		})
	case "export":
		return serve(c, func(request api.Request) (api.Project, error) { return Export(c.attach(request)) })
	case "encodeLink":
		return serve(c, encodeLink)
	case "decodeLink":
		return serve(c, decodeLink)
	case "blankSecrets":
		return serve(c, blankSecrets)
	case "compare":
		return serve(c, func(request api.Request) (api.Comparison, error) { return Compare(c.attach(request)), nil })
	case "download":
		return serve(c, func(request api.DownloadRequest) (api.Download, error) {
			request.Request = c.attach(request.Request)
			return Download(request)
		})
	case "assist":
		return serve(c, func(request api.AssistRequest) (api.Assistance, error) {
			request.Request = c.attach(request.Request)
			return Assist(request), nil
		})
	case "lookup":
		return serve(c, func(request api.LookupRequest) (api.Lookup, error) { return Lookup(request), nil })
	}
	return nil, fmt.Errorf("the engine has no call named %q", method)
}

func serve[Request, Answer any](c call, handle func(Request) (Answer, error)) (any, error) {
	var request Request
	if err := json.Unmarshal(c.request, &request); err != nil {
		return nil, fmt.Errorf("the request cannot be read: %w", err)
	}
	return handle(request)
}
