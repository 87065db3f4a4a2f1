package tableapi

import (
	"tableplay/core/internal/bind/tablebind"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/flinkapi/surface"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
)

// windowBuilder is a window at any step of its declaration. Each step has a class of its own in Flink.
type windowBuilder struct {
	class string
	group tablebind.GroupWindow
	over  tablebind.OverWindow
}

func (w windowBuilder) JavaClass() string { return apiPackage + w.class }

// windowed is a table between window and the groupBy or select that follows.
type windowed struct {
	table  *table
	window windowBuilder
}

func (w windowed) JavaClass() string {
	if w.window.class == "OverWindow" {
		return apiPackage + "OverWindowedTable"
	}
	return apiPackage + "GroupWindowedTable"
}

func windowClasses() []host.Class {
	classes := []host.Class{
		listed(apiPackage+"GroupWindowedTable", release.Always, byName(windowedMethods)),
		listed(apiPackage+"OverWindowedTable", release.Always, byName(windowedMethods)),
		{Name: apiPackage + "GroupWindow"}, {Name: apiPackage + "OverWindow"},
	}
	for _, name := range []string{"TumbleWithSizeOnTime", "SlideWithSizeAndSlideOnTime", "SessionWithGapOnTime"} {
		classes = append(classes, host.Class{Name: apiPackage + name + "WithAlias", Extends: []string{"GroupWindow"}})
	}
	for _, name := range []string{
		"Tumble", "TumbleWithSize", "TumbleWithSizeOnTime", "Session", "SessionWithGap", "SessionWithGapOnTime",
		"Slide", "SlideWithSize", "SlideWithSizeAndSlide", "SlideWithSizeAndSlideOnTime",
		"Over", "OverWindowPartitioned", "OverWindowPartitionedOrdered", "OverWindowPartitionedOrderedPreceding",
	} {
		classes = append(classes, listed(apiPackage+name, release.Always, func() bodies { return windowStep }))
	}
	return classes
}

// windowStep is every method of the builders: it keeps its argument, and moves on to the class of its result.
func windowStep(method surface.Method) host.Func {
	return func(c *host.Call) (host.Value, error) {
		w, _ := c.Receiver.(windowBuilder)
		w.class = method.Result
		switch method.Class {
		case "Slide":
			w.group.Kind = logical.Slide
		case "Session":
			w.group.Kind = logical.Session
		}
		var err error
		switch c.Name {
		case "over", "withGap":
			w.group.Size, err = oneExpression(c, 0)
		case "every":
			w.group.Step, err = oneExpression(c, 0)
		case "on":
			w.group.Time, err = oneExpression(c, 0)
		case "partitionBy":
			w.over.Partition, err = expressionList(c, 0)
		case "orderBy":
			w.over.Order, err = oneExpression(c, 0)
		case "preceding":
			w.over.Preceding, err = oneExpression(c, 0)
		case "following":
			w.over.Following, err = oneExpression(c, 0)
		default:
			w.group.Alias, err = windowAlias(c)
			w.over.Alias = w.group.Alias
		}
		return w, err
	}
}

func windowAlias(c *host.Call) (*expr.Node, error) {
	if _, isName := host.Text(c.Arg(0)); isName && !c.Job.Has(release.StringExpressions) {
		return reference(c, c.Args[0].Range), nil
	}
	return oneExpression(c, 0)
}

func (t *table) window(c *host.Call) (host.Value, error) {
	opOf(c).Offer(t.node)
	if len(c.Args) != 1 {
		return nil, diag.Table("Currently, only a single over window is supported.").At(c.FromName()).
			Explain("over-call.several", "count", len(c.Args))
	}
	w, err := argument[windowBuilder](c, 0)
	w.group.Op, w.over.Op = opOf(c), opOf(c)
	return windowed{t, w}, err
}

func windowedMethods() map[string]host.Func {
	return map[string]host.Func{
		"groupBy select": on(func(w windowed, c *host.Call) (host.Value, error) {
			fields, err := expressionList(c, 0)
			if err != nil {
				opOf(c).Offer(w.table.node)
				return nil, err
			}
			if c.Name == "select" {
				return w.table.then(opOf(c).SelectOver(w.table.node, w.window.over, fields))
			}
			grouping, err := opOf(c).GroupByWindow(w.table.node, &w.window.group, fields)
			return grouped{grouping, w.table}, err
		}),
	}
}
