// Package bind holds what the three ways to a logical plan share: tablebind, sqlbind and streambind.
package bind

import (
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/session"
)

// Context is all that a binder knows of a program. It holds neither the text nor the language.
type Context struct {
	*session.Session
	*catalog.Catalog
	*catalog.Results
	*session.Symbols
	*diag.Log
}
