package server

import (
	"cmp"
	"net/http"
	"time"

	"tableplay/core/api"
	"tableplay/core/release"
)

const (
	// maxRunBytes also bounds a run's work, whose budget grows with the number of records.
	maxRunBytes = 256 << 10
	maxRunRows  = 10_000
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
	case request.Language != "" && request.Language != api.Java && request.Language != api.Scala:
		return badRequest("The languages are java and scala, not %q.", request.Language)
	}
	if err := s.spend(RunProgram, r); err != nil {
		return err
	}
	if request.MaxRows <= 0 || request.MaxRows > maxRunRows {
		request.MaxRows = maxRunRows
	}
	request.Options.Clock = cmp.Or(request.Options.Clock, time.Now().UnixMilli())
	request.Options.Seed = cmp.Or(request.Options.Seed, request.Options.Clock)
	request.Work = maxRunWork
	// These serve the page, which has its own engine.
	request.Detail, request.Trace, request.Inspect = false, false, nil
	return writeJSON(w, http.StatusOK, s.Run(request))
}
