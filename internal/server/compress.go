package server

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"
)

// compressedFiles keeps each file of a site gzipped, from the first request for it until the file changes.
type compressedFiles struct {
	site  fs.FS
	lock  sync.Mutex
	files map[string]compressedFile
}

type compressedFile struct {
	size     int64
	modified time.Time
	content  func() (gzipped, error)
}

type gzipped struct {
	body []byte
	tag  string
}

func (c *compressedFiles) serve(w http.ResponseWriter, r *http.Request, name string, info fs.FileInfo) error {
	w.Header().Set("Vary", "Accept-Encoding")
	if !acceptsGzip(r) || r.Header.Get("Range") != "" {
		content, err := fs.ReadFile(c.site, name)
		if err == nil {
			http.ServeContent(w, r, name, info.ModTime(), bytes.NewReader(content))
		}
		return err
	}
	content, err := c.file(name, info).content()
	if err != nil {
		return err
	}
	w.Header().Set("Content-Encoding", "gzip")
	w.Header().Set("ETag", content.tag)
	http.ServeContent(w, r, name, info.ModTime(), bytes.NewReader(content.body))
	return nil
}

func (c *compressedFiles) file(name string, info fs.FileInfo) compressedFile {
	c.lock.Lock()
	defer c.lock.Unlock()
	file, known := c.files[name]
	if !known || file.size != info.Size() || !file.modified.Equal(info.ModTime()) {
		file = compressedFile{info.Size(), info.ModTime(), sync.OnceValues(func() (gzipped, error) { return compress(c.site, name) })}
		c.files[name] = file
	}
	return file
}

func compress(site fs.FS, name string) (gzipped, error) {
	content, err := fs.ReadFile(site, name)
	if err != nil {
		return gzipped{}, err
	}
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err = packer.Write(content)
	err = errors.Join(err, packer.Close())
	return gzipped{packed.Bytes(), fmt.Sprintf(`"%.12x"`, sha256.Sum256(packed.Bytes()))}, err
}

func acceptsGzip(r *http.Request) bool {
	for offer := range strings.SplitSeq(strings.ReplaceAll(r.Header.Get("Accept-Encoding"), " ", ""), ",") {
		if coding, weight, weighted := strings.Cut(offer, ";q="); coding == "gzip" {
			quality, _ := strconv.ParseFloat(weight, 64)
			return !weighted || quality > 0
		}
	}
	return false
}
