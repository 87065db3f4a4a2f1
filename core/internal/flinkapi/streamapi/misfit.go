package streamapi

import (
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/lang/jvm/host"
)

// typesConstants names the constant of Types for the classes that a field mostly has.
var typesConstants = map[string]string{
	"String": "STRING", "Integer": "INT", "Long": "LONG", "Double": "DOUBLE", "Float": "FLOAT", "Short": "SHORT", "Byte": "BYTE",
	"Boolean": "BOOLEAN", "BigDecimal": "BIG_DEC", "Instant": "INSTANT", "LocalDateTime": "LOCAL_DATE_TIME",
	"LocalDate": "LOCAL_DATE", "LocalTime": "LOCAL_TIME", "Timestamp": "SQL_TIMESTAMP", "Date": "SQL_DATE",
}

// explainMisfit blames the stream's declared type, and not the function or its input, for a record that is not of that type.
func (r *running) explainMisfit(failure *diag.Failure, record host.Value, t *typeinfo.Type) *diag.Failure {
	if failure.Verdict != diag.Rejected {
		return failure
	}
	failure.At(t.Range).Explain("declared-type", "step", r.label, "cause", failure.Text)
	var items []host.Value
	switch record := record.(type) {
	case *host.Tuple:
		items = record.Items
	case *host.Row:
		if !record.NamedOnly {
			items = record.Items
		}
	}
	for i := 0; i < len(items) && len(items) == len(t.Fields); i++ {
		field := t.Fields[i]
		if _, err := r.api.ToValue(items[i], field.Type); err == nil {
			continue
		}
		actual, declared := typeinfo.SimpleName(host.ClassOf(items[i])), typeinfo.SimpleName(field.Type.Class)
		failure.Explain("declared-type.field", "step", r.label, "field", field.Name, "value", host.ToString(items[i]), "actual", actual, "declared", declared)
		if constant := typesConstants[actual]; constant != "" {
			failure.Propose(diag.Say("declared-type.declare", "field", field.Name, "type", "Types."+constant), fix.DeclareField(t.Range, i, len(items), constant))
		}
		break
	}
	return failure
}
