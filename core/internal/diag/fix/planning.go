package fix

import (
	"regexp"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/grammar/source"
)

// This file holds the goals of the planner and the runtime, which know only the range of a whole operation.

// everyMatch puts code in the place of a pattern's one group, wherever the pattern matches within a range.
func everyMatch(within source.Range, pattern string, code Code) diag.Intent {
	return goal(func(p *diag.Program) diag.Intent {
		var all All
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatchIndex(p.Code(within), -1) {
			all = append(all, Replace(found(within.Start, match[2], match[3]-match[2]), code))
		}
		return all
	})
}

// AddPrimaryKey declares a key in the Schema that a conversion builds.
func AddPrimaryKey(conversion source.Range, column string) diag.Intent {
	return everyMatch(conversion, `()\.build\(\)`, Format(".primaryKey(%s)", Text(column)))
}

// UseTimeAttribute makes a window of SQL go by another column.
func UseTimeAttribute(operation source.Range, column, attribute string) diag.Intent {
	return everyMatch(operation, `(?:\(|(?i:ORDER BY) )(`+regexp.QuoteMeta(column)+`)\b`, Plain(attribute))
}

// UseWindowRowtime selects a group window's time attribute in the place of its start or its end.
func UseWindowRowtime(selected source.Range) diag.Intent {
	return All{
		everyMatch(selected, `^\w+_(?i:(START|END))\s*\(`, Plain("ROWTIME")),
		everyMatch(selected, `\.(start|end)\b`, Plain("rowtime")),
	}
}

// UseWindowTime selects window_time in the place of a table function's window_start or window_end, and groups by it too.
func UseWindowTime(selected, grouping source.Range) diag.Intent {
	use := everyMatch(selected, `\b(window_(?:start|end))\b`, Plain("window_time"))
	return goal(func(p *diag.Program) diag.Intent {
		if grouping.IsZero() || strings.Contains(p.Code(grouping), "window_time") {
			return use
		}
		return Together(use, Insert(grouping.End, Plain(", window_time")))
	})
}

// DeclareMilliseconds gives three digits of fraction to the timestamp type that follows a column's name.
func DeclareMilliseconds(name source.Range) diag.Intent {
	return goal(func(p *diag.Program) diag.Intent {
		const farthest = 100
		after := source.Range{Start: name.End, End: min(name.End+farthest, len(p.Text))}
		return everyMatch(after, `^\s+(?i:TIMESTAMP(?:_LTZ)?)\b((?:\s*\(\s*\d\s*\))?)`, Plain("(3)"))
	})
}

// OrderAscending turns an OVER window's order round.
func OrderAscending(over source.Range) diag.Intent {
	return everyMatch(over, `\s(?i:(DESC))\b`, Plain("ASC"))
}

// EndAtCurrentRow stops an OVER window's frame from looking ahead.
func EndAtCurrentRow(over source.Range) diag.Intent {
	return everyMatch(over, `\s(?i:(\w+ FOLLOWING))\b`, Plain("CURRENT ROW"))
}

// DropNotNull lets a column hold nulls, wherever the text of a type declares it.
func DropNotNull(column string) diag.Intent {
	return removeEverywhere(`\b` + regexp.QuoteMeta(column) + "[\"`]?,?\\s+\"?\\w+(?:\\([\\d, ]*\\))?( (?i:NOT NULL))")
}

// DropNotNullCall is [DropNotNull] for a column that is declared with DataTypes.
func DropNotNullCall(column string) diag.Intent {
	return removeEverywhere(`"` + regexp.QuoteMeta(column) + `",\s*DataTypes\.\w+\([\d, ]*\)(\.notNull\(\))`)
}

func removeEverywhere(pattern string) diag.Intent {
	return goal(func(p *diag.Program) diag.Intent {
		return everyMatch(source.Range{End: len(p.Text)}, pattern, Plain(""))
	})
}

// ScaleToMilliseconds multiplies what a timestamp assigner gives, if that is one plain expression.
func ScaleToMilliseconds(assigner source.Range) diag.Intent {
	return goal(func(p *diag.Program) diag.Intent {
		body := regexp.MustCompile(`(?:->|=>|return)\s*([\w.]+(?:\(\))?)\s*[);}]`).FindStringSubmatchIndex(p.Code(assigner))
		if body == nil {
			return nil
		}
		return Insert(assigner.Start+body[3], Plain(" * 1000L"))
	})
}

// Conversion is a call that makes a stream of a table. Its intents also change the type of the variable that takes the stream.
type Conversion struct {
	Call, Name source.Range
	Args       []source.Range
}

// ToChangelogStream calls that conversion in its place.
func (c Conversion) ToChangelogStream() diag.Intent {
	return goal(func(p *diag.Program) diag.Intent {
		call := Call("toChangelogStream")
		if len(c.Args) > 0 && p.Code(c.Args[0]) != "" && !strings.HasSuffix(p.Code(c.Args[0]), ".class") {
			call = Call("toChangelogStream", Written(c.Args[0]))
		} else if p.Language == api.Scala {
			call = Plain("toChangelogStream")
		}
		if element := c.declaredElement(p); isOwnClass(p, element) {
			return All{Replace(c.Call, call), Rename(element, visibleName(p, "org.apache.flink.types.Row"))}
		}
		return Replace(c.Call, call)
	})
}

// ToRetractStream calls that conversion in its place, but only where ofOwnClass says rightly whether the stream is
// declared with a class other than Row. So a stage can rank the fix differently for the two cases.
func (c Conversion) ToRetractStream(ofOwnClass bool) diag.Intent {
	return goal(func(p *diag.Program) diag.Intent {
		element := c.declaredElement(p)
		if isOwnClass(p, element) != ofOwnClass {
			return nil
		}
		pair := visibleName(p, "org.apache.flink.api.java.tuple.Tuple2") + "<Boolean, " + p.Code(element) + ">"
		if p.Language == api.Scala {
			pair = "(Boolean, " + p.Code(element) + ")"
		}
		return All{Rename(c.Name, "toRetractStream"), Rename(element, pair)}
	})
}

func isOwnClass(p *diag.Program, element source.Range) bool {
	return !element.IsZero() && p.Code(element) != "Row"
}

// declaredElement finds the element type of the variable that the conversion is assigned to, if it has one.
func (c Conversion) declaredElement(p *diag.Program) source.Range {
	const farthest = 400
	from := max(0, c.Call.Start-farthest)
	declaration := regexp.MustCompile(`DataStream\s*[<\[]([^=;]+)[>\]]\s*(?:\w+\s*)?=\s*\w+\s*\.\s*$`)
	if match := declaration.FindStringSubmatchIndex(p.Text[from:c.Call.Start]); match != nil {
		return found(from, match[2], match[3]-match[2])
	}
	return source.Range{}
}

// visibleName returns a class's simple name, unless the program imports classes and this is not among them.
func visibleName(p *diag.Program, class string) string {
	if strings.Contains(p.Text, "import ") && !strings.Contains(p.Text, "import "+class) {
		return class
	}
	return class[strings.LastIndexByte(class, '.')+1:]
}

// FrameBySeconds orders an OVER window by its timestamp's seconds since 1970, and bounds its frame by numbers. The bounds are in milliseconds.
func FrameBySeconds(over source.Range, preceding, following int64) diag.Intent {
	const interval = `(?i)(INTERVAL\s+'[^']*'\s+\w+(?:\(\d\))?)\s+`
	seconds := func(millis int64) Code { return Number(max(millis, -millis) / 1000) }
	if preceding < 0 || following < 0 {
		return nil
	}
	return All{
		everyMatch(over, `(?is)ORDER\s+BY\s+(.+?)\s+(?:ASC\s+|DESC\s+)?RANGE\b`, Format("UNIX_TIMESTAMP(CAST(%s AS STRING))", It)),
		everyMatch(over, interval+"PRECEDING", seconds(preceding)), everyMatch(over, interval+"FOLLOWING", seconds(following)),
	}
}
