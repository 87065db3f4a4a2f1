package server

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"time"

	"tableplay/core/api"
	"tableplay/core/release"
)

const (
	maxRunBytes = 256 << 10
	maxRunRows  = 10_000
	// maxRunAnswer bounds the rows before they are JSON, whose escapes can make them six times as large.
	maxRunAnswer = 4 << 20
	// maxRunWork is less than a browser gets, since here the time is the host's.
	maxRunWork = api.DefaultWork / 10
)

// run answers as `tableplay run --json` does. A program that Flink rejects is an answer like any other.
func (s *server) run(w http.ResponseWriter, r *http.Request) error {
	if s.Run == nil {
		return &problem{http.StatusNotImplemented, "not-offered", "This server runs no programs."}
	}
	var request api.Request
	if err := readJSON(r, maxRunBytes, &request); err != nil {
		return err
	}
	_, known := release.Parse(request.Release)
	switch {
	case request.Program == "":
		return badRequest(`Give the program's text as "program".`)
	case !known && request.Release != "":
		return badRequest("The releases are %s, not %q.", release.List(release.All, "and"), request.Release)
	case !request.Language.IsKnown():
		return badRequest("The languages are java, scala and sql, not %q.", request.Language)
	}
	if err := s.spend(RunProgram, r); err != nil {
		return err
	}
	if request.MaxRows <= 0 || request.MaxRows > maxRunRows {
		request.MaxRows = maxRunRows
	}
	request.Options.Clock = cmp.Or(request.Options.Clock, time.Now().UnixMilli())
	request.Options.Seed = cmp.Or(request.Options.Seed, request.Options.Clock)
	request.Work, request.AnswerBytes = maxRunWork, maxRunAnswer
	// These serve the page, which has its own engine.
	request.Detail, request.Trace, request.Inspect = false, false, nil
	answer, err := s.runInTurn(r.Context(), request)
	if err != nil {
		return err
	}
	write(w, http.StatusOK, "application/json", answer)
	return nil
}

// runInTurn returns the answer as JSON. The turn ends before that is sent, so that a slow reader holds up nobody.
func (s *server) runInTurn(ctx context.Context, request api.Request) ([]byte, error) {
	end, err := s.takeTurn(ctx)
	if err != nil {
		return nil, err
	}
	defer end()
	request.Stop = s.overloaded(ctx)
	var answer bytes.Buffer
	err = json.NewEncoder(&answer).Encode(s.Run(request))
	return answer.Bytes(), err
}
