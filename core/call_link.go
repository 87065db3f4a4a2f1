package core

import (
	"errors"

	"tableplay/core/api"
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

func blankSecrets(state api.State) (api.Secrets, error) { return link.BlankSecrets(state), nil }
