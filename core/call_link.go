package core

import (
	"errors"

	"tableplay/core/api"
	"tableplay/core/catalog"
	"tableplay/core/diag"
	"tableplay/link"
)

func encodeLink(state api.State) (api.Link, error) {
	fragment, err := link.Encode(state)
	return api.Link{Fragment: fragment}, err
}

func decodeLink(request api.Link) (api.State, error) {
	state, err := link.Decode(request.Fragment)
	if err != nil {
		return state, errors.New(diag.AsFailure(err).Text.In(catalog.ParseLocale(request.Locale)))
	}
	return state, nil
}

func blankSecrets(state api.State) (api.Secrets, error) { return link.BlankSecrets(state), nil }
