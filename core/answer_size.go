package core

import (
	"tableplay/core/api"
	"tableplay/core/internal/diag"
)

// The bounds on the rows of an answer, where the host sets none. Rows can share one large value, which then costs little
// work, and all the memory once the answer is written out.
const (
	listingBytes     = 64 << 20
	wholeResultBytes = 256 << 20
)

// list counts a row towards the size of the answer, and refuses it if there is no room.
func (r *run) list(row []*string) *diag.Failure {
	const bytesRoundValue = 4
	for _, text := range row {
		r.listedBytes += bytesRoundValue
		if text != nil {
			r.listedBytes += len(*text)
		}
	}
	if most := answerBytes(r.job.Request); r.listedBytes > most {
		return diag.OverLimit(diag.Say("limit.answer", "size", most>>20))
	}
	return nil
}

func answerBytes(request *api.Request) int {
	switch {
	case request.AnswerBytes > 0:
		return request.AnswerBytes
	case request.MaxRows > 0:
		return listingBytes
	}
	return wholeResultBytes
}

// listFinal prints the table that the changelog leaves, where the answer shows it.
func (r *run) listFinal() {
	res := r.result
	if !r.job.Request.Detail || r.out != nil || res == nil || res.final == nil || r.failure != nil && r.failure.Verdict != diag.Rejected {
		return
	}
	r.listedBytes = 0
	for _, row := range res.final.list(r.job.Request.MaxRows) {
		printed := res.printer.Print(row)
		if failure := r.list(printed); failure != nil {
			r.failure = failure
			return
		}
		res.finalRows = append(res.finalRows, printed)
	}
}
