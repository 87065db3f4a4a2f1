package conformance

import (
	"encoding/json"
	"fmt"

	"tableplay/core"
	"tableplay/core/api"
)

// Check runs the case on tableplay, through the same JSON as the page does, and returns how the answer differs, or nil.
func (c Case) Check() *Difference {
	request, err := json.Marshal(c.Request)
	if err != nil {
		return &Difference{"fault", describe(c.Want), err.Error()}
	}
	return c.CompareJSON(core.Call("run", request))
}

// CompareJSON is Compare for an answer as the engine writes it.
func (c Case) CompareJSON(answer []byte) *Difference {
	var got struct {
		api.Answer
		api.Refusal
	}
	if err := json.Unmarshal(answer, &got); err != nil || got.Refusal.Refusal != "" {
		return &Difference{"fault", describe(c.Want), fmt.Sprint(got.Refusal.Refusal, " ", err)}
	}
	return c.Compare(&got.Answer)
}
