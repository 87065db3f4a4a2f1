package server

import (
	"crypto/sha256"
	"encoding/base32"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"net/url"
	"strings"
	"unicode"

	"tableplay/core/api"
	"tableplay/internal/link"
)

const (
	maxShortFragment = 64 << 10
	maxOutcomeRunes  = 300
	// An ID is 80 bits of a hash, in one letter case since some file systems ignore it.
	idLength   = 16
	idAlphabet = "abcdefghijklmnopqrstuvwxyz234567"
	// storedVersion is the version of a storedLink.
	storedVersion = 1
)

// Store keeps short links. An ID is letters and digits, and what is stored under it never changes.
type Store interface {
	// Get returns nil if there is nothing under the ID.
	Get(id string) ([]byte, error)
	// Put returns once the link would survive the end of the process.
	Put(id string, link []byte) error
}

// storedLink is a short link, as it is kept and as it is served.
type storedLink struct {
	Version  int    `json:"version"`
	Fragment string `json:"fragment"`
	// Outcome is what the sender says came of the program. Nothing checks it.
	Outcome string `json:"outcome"`
}

func noShortLinks() *problem {
	return &problem{http.StatusNotImplemented, "not-offered", "This server keeps no short links."}
}

func (s *server) saveLink(w http.ResponseWriter, r *http.Request) error {
	if s.Store == nil {
		return noShortLinks()
	}
	if !s.isFromSite(r) {
		return &problem{http.StatusForbidden, "foreign-origin", "Only the playground at " + s.site(r) + " may save links from a browser."}
	}
	var sent storedLink
	if err := readJSON(r, maxShortFragment+4<<10, &sent); err != nil {
		return err
	}
	stored, id, err := canonical(sent)
	if err != nil {
		return err
	}
	if err := s.spend(SaveLink, r); err != nil {
		return err
	}
	// The key is not read first: Workers KV would remember for a minute that it was missing, and so deny the new link.
	if err := s.Store.Put(id, stored); err != nil {
		// KV takes one write a second to a key, so a second click fails although the link is there.
		if known, _ := s.Store.Get(id); known == nil {
			return storeFailed(err)
		}
	}
	return writeJSON(w, http.StatusCreated, map[string]string{"id": id, "url": s.site(r) + "s/" + id})
}

// canonical returns what to store for a link, and its ID. The state is written afresh, so nothing else can ride along in it.
func canonical(sent storedLink) (stored []byte, id string, err error) {
	state, err := link.Decode(sent.Fragment)
	if err != nil {
		return nil, "", invalidLink(err)
	}
	fragment, err := link.Encode(state)
	if err != nil {
		return nil, "", invalidLink(err)
	}
	if len(fragment) > maxShortFragment {
		message := fmt.Sprintf("A short link holds at most %d KB. Share the long link, or a smaller sample.", maxShortFragment>>10)
		return nil, "", &problem{http.StatusRequestEntityTooLarge, "too-large", message}
	}
	outcome := plainText(sent.Outcome, maxOutcomeRunes)
	// The hash is of the state, not of its compressed form, which another Go release may write differently.
	hash := sha256.New()
	if err := json.NewEncoder(hash).Encode([]any{state, outcome}); err != nil {
		return nil, "", err
	}
	stored, err = json.Marshal(storedLink{storedVersion, fragment, outcome})
	return stored, base32.NewEncoding(idAlphabet).EncodeToString(hash.Sum(nil))[:idLength], err
}

func invalidLink(err error) *problem {
	return &problem{http.StatusUnprocessableEntity, "invalid-link", "The link cannot be opened. " + err.Error()}
}

// plainText returns at most so many characters of text, on one line and without control characters.
func plainText(text string, most int) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Cf, r) })
	runes := []rune(strings.Join(words, " "))
	if len(runes) > most {
		runes = append(runes[:most-1], '…')
	}
	return string(runes)
}

// isFromSite reports whether a request comes from the playground's own pages, or from no page at all.
func (s *server) isFromSite(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	if origin == "" || r.Header.Get("Sec-Fetch-Site") == "same-origin" {
		return true
	}
	site, err := url.Parse(s.site(r))
	return err == nil && origin == site.Scheme+"://"+site.Host
}

func (s *server) load(id string) (storedLink, api.State, error) {
	var stored storedLink
	if s.Store == nil {
		return stored, api.State{}, noShortLinks()
	}
	var content []byte
	if len(id) == idLength && strings.Trim(id, idAlphabet) == "" {
		var err error
		if content, err = s.Store.Get(id); err != nil {
			return stored, api.State{}, storeFailed(err)
		}
	}
	if content == nil {
		message := "There is no such short link. Check that it was copied whole; a new one can take a minute to spread."
		return stored, api.State{}, &problem{http.StatusNotFound, "not-found", message}
	}
	if err := json.Unmarshal(content, &stored); err != nil {
		return stored, api.State{}, fmt.Errorf("the stored link %s: %w", id, err)
	}
	state, err := link.Decode(stored.Fragment)
	return stored, state, err
}

func (s *server) readLink(w http.ResponseWriter, r *http.Request) error {
	stored, _, err := s.load(r.PathValue("id"))
	if err != nil {
		return err
	}
	w.Header().Set("Cache-Control", forEver)
	return writeJSON(w, http.StatusOK, stored)
}

// forEver is the Cache-Control of what never changes under its address.
const forEver = "public, max-age=31536000, immutable"

func storeFailed(err error) *problem {
	log.Print("the link store: ", err)
	return &problem{http.StatusServiceUnavailable, "store-unavailable", "Short links are not available just now. The long link still works."}
}
