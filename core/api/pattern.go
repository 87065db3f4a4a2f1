package api

// PatternRow is a row as MATCH_RECOGNIZE takes it up, which is once time has passed it.
type PatternRow struct {
	Step int    `json:"step"`
	Key  string `json:"key,omitempty"`
	// Number counts the rows of the key from 1, in the order of ORDER BY.
	Number int       `json:"number"`
	Values []*string `json:"values"`
	From   []int     `json:"from,omitempty"`
}

// Candidate is a partial match after a change. A later one with the same ID takes its place.
type Candidate struct {
	Step int    `json:"step"`
	Key  string `json:"key,omitempty"`
	ID   int    `json:"id"`
	// First is the number of its first row. Taken deals that and the following rows to the variables.
	First  int           `json:"first"`
	Taken  []TakenRows   `json:"taken"`
	Fate   CandidateFate `json:"fate"`
	Reason string        `json:"reason,omitempty"`
}

// TakenRows is the consecutive rows of one pattern variable.
type TakenRows struct {
	Variable string `json:"variable"`
	Count    int    `json:"count"`
}

// CandidateFate is what has become of a partial match.
type CandidateFate string

// The fates. A waiting candidate is complete, and held back by an earlier one that is still open.
const (
	CandidateOpen    CandidateFate = "open"
	CandidateWaiting CandidateFate = "waiting"
	CandidateMatched CandidateFate = "matched"
	CandidateDied    CandidateFate = "died"
)
