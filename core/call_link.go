package core

import (
	"errors"

	"tableplay/core/api"
	"tableplay/core/internal/job"
	"tableplay/core/internal/tool/secrets"
	"tableplay/internal/link"
)

func encodeLink(state api.State) (api.Link, error) {
	fragment, err := link.Encode(state)
	return api.Link{Fragment: fragment}, err
}

func decodeLink(request api.Link) (api.State, error) {
	state, err := link.Decode(request.Fragment)
	if refusal, ok := errors.AsType[*link.Error](err); ok {
		return state, errors.New(refusal.In(api.ParseLocale(request.Locale)))
	}
	return state, err
}

func blankSecrets(state api.State) (api.Secrets, error) { return BlankSecrets(state), nil }

// BlankSecrets finds the passwords, tokens and keys in a state, and returns it without them.
func BlankSecrets(state api.State) api.Secrets { return secrets.Blank(state, streamFields(state)) }

// streamFields names the fields of each stream, as far as the program can be built.
func streamFields(state api.State) map[string][]string {
	if len(state.Streams)+len(state.Events) == 0 {
		return nil
	}
	request := state.Request()
	r := &run{job: job.New(&request)}
	func() {
		defer r.surviveFault()
		r.build()
	}()
	fields := map[string][]string{}
	for _, stream := range r.job.Streams {
		for _, field := range stream.Fields {
			fields[stream.Name] = append(fields[stream.Name], field.Name)
		}
	}
	return fields
}
