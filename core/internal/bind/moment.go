package bind

import (
	"maps"

	"tableplay/core/internal/plan/logical"
)

// Now returns the moment of a job that the program starts at this point.
func (c *Context) Now() *logical.Moment {
	_ = c.Budget.Search(len(c.Config))
	return &logical.Moment{
		Submitted: len(c.Submissions), Failed: len(c.Failures),
		Settings: logical.Settings{
			Config: maps.Clone(c.Config), KeyPlaces: maps.Clone(c.KeyPlaces), ConfigPlaces: maps.Clone(c.ConfigPlaces),
			Mode: c.Mode, ModePlace: c.ModePlace,
		},
	}
}
