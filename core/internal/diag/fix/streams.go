package fix

import (
	"regexp"
	"strconv"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/grammar/source"
)

// This file holds the goals that concern streams and their conversions.

// InJava is an intent that only Flink's Java API can achieve.
func InJava(intent diag.Intent) diag.Intent {
	return goal(func(p *diag.Program) diag.Intent {
		if p.Language != api.Java {
			return nil
		}
		return intent
	})
}

// ReplaceText changes the value of a string literal that stands somewhere within a range.
func ReplaceText(within source.Range, old, text string) diag.Intent {
	return goal(func(p *diag.Program) diag.Intent {
		quoted := strconv.Quote(old)
		return Replace(found(within.Start, strings.Index(p.Code(within), quoted), len(quoted)), Text(text))
	})
}

// AssignTimestamps gives a stream ascending timestamps. Millis reads them from an element e, whose type is given.
func AssignTimestamps(stream source.Range, element, millis string) diag.Intent {
	return goal(func(p *diag.Program) diag.Intent {
		if p.Language != api.Java {
			return AddStep(stream, Plain("assignAscendingTimestamps(e => "+millis+")"))
		}
		return Insert(stream.End, Plainf("\n    .assignTimestampsAndWatermarks(WatermarkStrategy.<%s>forMonotonousTimestamps()"+
			".withTimestampAssigner((e, previous) -> %s))", element, millis))
	})
}

// UseEventTime mends the program's call of setStreamTimeCharacteristic, or adds one after the environment is made.
func UseEventTime() diag.Intent {
	return goal(func(p *diag.Program) diag.Intent {
		if at := regexp.MustCompile(`TimeCharacteristic\s*\.\s*(ProcessingTime|IngestionTime)`).FindStringSubmatchIndex(p.Text); at != nil {
			return Rename(source.Range{Start: at[2], End: at[3]}, "EventTime")
		}
		made := regexp.MustCompile(`(?m)^([ \t]*)[^\n=]*?(\w+)\s*(?::\s*\w+\s*)?=\s*StreamExecutionEnvironment\s*\.\s*\w+[^\n;]*(;?)`)
		at := made.FindStringSubmatchIndex(p.Text)
		if at == nil {
			return nil
		}
		const call = "\n$1$2.setStreamTimeCharacteristic(org.apache.flink.streaming.api.TimeCharacteristic.EventTime)$3"
		return Insert(at[1], Plain(string(made.ExpandString(nil, call, p.Text, at))))
	})
}

// ReplaceBySelect takes a conversion's arguments from an offset on, and selects columns from the table in their place.
func ReplaceBySelect(call source.Range, from int, columns ...Code) diag.Intent {
	return goal(func(p *diag.Program) diag.Intent {
		comma := strings.LastIndexByte(p.Code(source.Range{Start: call.Start, End: from}), ',')
		return Replace(found(call.Start, comma, call.End-call.Start-comma), Format(").%s", Step("select", columns...)))
	})
}

// DeclareField gives a field another constant of Types, in a declaration that has one such constant for each of its fields.
func DeclareField(declaration source.Range, field, fields int, constant string) diag.Intent {
	return goal(func(p *diag.Program) diag.Intent {
		constants := regexp.MustCompile(`\bTypes\.([A-Z_]+)\s*[,)]`).FindAllStringSubmatchIndex(p.Code(declaration), -1)
		if len(constants) != fields {
			return nil
		}
		match := constants[field]
		return Rename(found(declaration.Start, match[2], match[3]-match[2]), constant)
	})
}
