package server

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// Folder is a Store that keeps each link in a file. The folder is made when the first link is saved.
type Folder string

// unfinished starts the name of a file that is still being written.
const unfinished = ".saving-"

// Tidy removes the files that a process was writing when it was killed. None of them was acknowledged.
func (f Folder) Tidy() error {
	entries, err := os.ReadDir(string(f))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), unfinished) {
			err = errors.Join(err, os.Remove(filepath.Join(string(f), entry.Name())))
		}
	}
	return err
}

func (f Folder) path(id string) string { return filepath.Join(string(f), id+".json") }

// Get implements Store.
func (f Folder) Get(id string) ([]byte, error) {
	content, err := os.ReadFile(f.path(id))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return content, err
}

// Put implements Store. The file appears whole or not at all.
func (f Folder) Put(id string, link []byte) error {
	if err := os.MkdirAll(string(f), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(string(f), unfinished+"*")
	if err != nil {
		return err
	}
	_, err = file.Write(link)
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = os.Rename(file.Name(), f.path(id))
	}
	if err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return f.sync()
}

// sync makes the new name as durable as the content. Windows cannot sync a folder.
func (f Folder) sync() error {
	if runtime.GOOS == "windows" {
		return nil
	}
	folder, err := os.Open(string(f))
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
