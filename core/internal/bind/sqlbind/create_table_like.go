package sqlbind

import (
	"slices"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/grammar/sql"
)

// mode returns INCLUDING, EXCLUDING or OVERWRITING: what LIKE does with a feature of its table.
func (s *tableCreator) mode(feature sql.Words) sql.Words {
	for _, target := range []sql.Words{feature, "ALL"} {
		for _, option := range s.written.LikeOptions {
			if option.Feature == target {
				return option.Mode
			}
		}
	}
	if feature == "OPTIONS" {
		return "OVERWRITING"
	}
	return "INCLUDING"
}

// inherited explains that a part comes from the base table too, and offers the option of LIKE that settles it.
func (s *tableCreator) inherited(f *diag.Failure, part string, mode, feature sql.Words) *diag.Failure {
	code, options := string(mode+" "+feature), s.written.LikeOptions
	f.Explain("sql-table-like", "part", part, "base", s.base.ID[2], "option", code)
	if i := slices.IndexFunc(options, func(o *sql.LikeOption) bool { return o.Feature == feature }); i >= 0 {
		return s.replace(f, options[i].Range(), code)
	} else if len(options) > 0 {
		return s.surround(f, options[len(options)-1].Range(), "", " "+code)
	}
	return s.surround(f, s.written.Like.Range(), "", " ("+code+")")
}

func (s *tableCreator) checkLikeOptions() error {
	options := s.written.LikeOptions
	for i, option := range options {
		if slices.ContainsFunc(options[:i], func(o *sql.LikeOption) bool { return o.Feature == option.Feature }) {
			f := diag.Reject(validateException, "Each like option feature can be declared only once.").At(s.locate(option.Range()))
			return s.propose(f.Explain("sql-table-like.twice", "feature", option.Feature),
				diag.Say("sql-syntax.remove", "code", s.code(option.Range())), fix.Remove(option.Range()))
		}
	}
	for _, option := range options {
		if option.Mode == "OVERWRITING" && !slices.Contains([]sql.Words{"GENERATED", "METADATA", "OPTIONS", "WATERMARKS"}, option.Feature) {
			f := diag.Reject(validateException, "Illegal merging strategy 'OVERWRITING' for '%s' option.", option.Feature).
				At(s.locate(option.Range())).Explain("sql-table-like.overwriting", "feature", option.Feature)
			return s.replace(s.replace(f, option.Range(), "INCLUDING "+string(option.Feature)), option.Range(), "EXCLUDING "+string(option.Feature))
		}
	}
	return nil
}

// inherit takes over what LIKE includes.
func (s *tableCreator) inherit() error {
	like := s.written.Like
	if like == nil {
		return nil
	}
	if err := s.checkLikeOptions(); err != nil {
		return err
	}
	id := s.identify(*like)
	switch view := s.LookUp(id); {
	case view == nil && s.IsExternal(id):
		return s.externalTable(*like, id)
	case view == nil:
		f := diag.Validation("Source table '%s' of the LIKE clause not found in the catalog, at %s", id.Quoted(), s.start(like.Range()))
		return s.explainUnknownTable(f.At(s.locate(like.Range())), *like)
	case view.Blocked != nil:
		return view.Blocked
	case view.Definition == nil:
		return diag.Validation("Source table '%s' of the LIKE clause can not be a VIEW, at %s", id.Quoted(), s.start(like.Range())).
			At(s.locate(like.Range())).Explain("sql-table-definition.like-view", "name", id[2])
	default:
		s.base = view.Definition.Copy()
	}
	includes := func(feature sql.Words) bool { return s.mode(feature) != "EXCLUDING" }
	d := s.definition
	d.Columns = slices.DeleteFunc(s.base.Columns, func(c catalog.Column) bool {
		return c.Expr != nil && !includes("GENERATED") || c.Metadata && !includes("METADATA")
	})
	if includes("CONSTRAINTS") {
		d.PrimaryKey = s.base.PrimaryKey
	}
	if includes("WATERMARKS") && len(s.base.Watermarks) > 0 {
		d.Watermarks = []catalog.Watermark{{Column: s.base.Watermarks[0].Column, Expr: s.base.Watermarks[0].Expr}}
	}
	if includes("OPTIONS") {
		d.Options = s.base.Options
	}
	return nil
}
