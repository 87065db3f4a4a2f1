package api

// BlankedSecret stands in place of a secret. A secret that is a number becomes 0.
const BlankedSecret = "***"

// Secrets is what looks like a password or a token in a state that is about to be shared.
type Secrets struct {
	// Blanked is the state with each of them replaced by asterisks.
	Blanked State `json:"blanked"`
	// Found has, for each, the words that lead up to it.
	Found []string `json:"found"`
}
