package server

import (
	"cmp"
	"errors"
	"fmt"
	"html"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"tableplay/core/api"
	"tableplay/internal/link"
)

const previewPage = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<title>{title}</title>
<meta property="og:type" content="website">
<meta property="og:site_name" content="tableplay">
<meta property="og:url" content="{url}">
<meta property="og:title" content="{title}">
<meta property="og:description" content="{description}">
<meta property="og:image" content="{image}">
<meta property="og:image:alt" content="The playground: a program, and its result">
<meta name="twitter:card" content="summary_large_image">
<link rel="alternate" type="application/json+oembed" href="{oembed}" title="{title}">
<meta http-equiv="refresh" content="0; url={playground}">
<h1>{title}</h1>
<p><a href="{playground}">Open in the playground</a></p>
<pre>{program}</pre>
<p>{outcome}</p>
</html>
`

const problemPage = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>tableplay</title>
<h1>This link cannot be opened</h1>
<p>{message}</p>
<p><a href="{playground}">Go to the playground</a></p>
</html>
`

// fill puts texts in a page's placeholders, escaped. The arguments alternate between a placeholder and its text.
func fill(page string, pairs ...string) []byte {
	for i := 1; i < len(pairs); i += 2 {
		pairs[i] = html.EscapeString(pairs[i])
	}
	return []byte(strings.NewReplacer(pairs...).Replace(page))
}

// preview serves a short link: Open Graph tags for chat programs, and for people a step on to the playground.
func (s *server) preview(w http.ResponseWriter, r *http.Request) error {
	stored, state, err := s.load(r.PathValue("id"))
	site := s.site(r)
	if known, ok := errors.AsType[*problem](err); ok && strings.Contains(r.Header.Get("Accept"), "text/html") {
		write(w, known.status, "text/html", fill(problemPage, "{message}", known.Message, "{playground}", site))
		return nil
	}
	if err != nil {
		return err
	}
	address := site + "s/" + r.PathValue("id")
	description := plainText(gist(state.Program), 200)
	if stored.Outcome != "" {
		description += " → " + stored.Outcome
	}
	w.Header().Set("Cache-Control", "public, max-age=3600")
	write(w, http.StatusOK, "text/html", fill(previewPage,
		"{title}", titleOf(state), "{url}", address, "{description}", description, "{image}", site+"manual/screenshot.png",
		"{oembed}", site+"api/oembed?format=json&url="+url.QueryEscape(address), "{playground}", site+"#"+stored.Fragment,
		"{program}", strings.ToValidUTF8(state.Program[:min(len(state.Program), maxShortFragment)], ""), "{outcome}", stored.Outcome))
	return nil
}

func titleOf(state api.State) string {
	return strings.Join(strings.Fields("A Flink "+state.Release+" Table API program"), " ")
}

// gist returns a program from the line where it first makes a table, since what comes before is mostly set-up.
func gist(program string) string {
	start := len(program)
	for _, call := range []string{"fromDataStream", "fromChangelogStream", "createTemporaryView", "toTable(", "fromValues", "sqlQuery"} {
		if at := strings.Index(program, call); at >= 0 {
			start = min(start, strings.LastIndexByte(program[:at], '\n')+1)
		}
	}
	if start == len(program) {
		start = 0
	}
	return program[start:min(len(program), start+4<<10)]
}

// oEmbed describes the embed view of a short or a long link of this site.
func (s *server) oEmbed(w http.ResponseWriter, r *http.Request) error {
	query, site := r.URL.Query(), s.site(r)
	if cmp.Or(query.Get("format"), "json") != "json" {
		return &problem{http.StatusNotImplemented, "not-offered", "The only format is json."}
	}
	width, widthErr := dimension(query, "maxwidth", 800)
	height, heightErr := dimension(query, "maxheight", 480)
	if err := cmp.Or(widthErr, heightErr); err != nil {
		return err
	}
	fragment, state, err := s.resolve(query.Get("url"), site)
	if err != nil {
		return err
	}
	frame := fill(fmt.Sprintf(`<iframe src="{source}" title="{title}" width="%d" height="%d" loading="lazy" style="border: 0"></iframe>`,
		width, height), "{source}", site+"embed.html#"+fragment, "{title}", titleOf(state))
	return writeJSON(w, http.StatusOK, map[string]any{
		"version": "1.0", "type": "rich", "provider_name": "tableplay", "provider_url": site,
		"title": titleOf(state), "html": string(frame), "width": width, "height": height,
	})
}

// resolve returns the fragment and the state of a short or a long link of the site.
func (s *server) resolve(address, site string) (fragment string, state api.State, err error) {
	ours := strings.HasPrefix(address, site)
	home, id, short := link.Short(address)
	switch {
	case address == "":
		return "", state, badRequest("Give the link as the parameter url.")
	case short && home == site:
		stored, state, err := s.load(id)
		return stored.Fragment, state, err
	case !ours || !link.Is(address):
		return "", state, &problem{http.StatusNotFound, "not-found", "That is not a link to the playground at " + site + "."}
	}
	if state, err = link.Decode(address); err == nil {
		fragment, err = link.Encode(state)
	}
	if err != nil {
		return "", state, invalidLink(err)
	}
	return fragment, state, nil
}

func dimension(query url.Values, name string, usual int) (int, error) {
	if !query.Has(name) {
		return usual, nil
	}
	most, err := strconv.Atoi(query.Get(name))
	if err != nil || most < 1 {
		return 0, badRequest("%s must be a number of pixels.", name)
	}
	return min(most, usual), nil
}
