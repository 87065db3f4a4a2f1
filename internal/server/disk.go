package server

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// Folder is a Store that keeps each link in a file. The folder is made when the first link is saved.
type Folder string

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
	file, err := os.CreateTemp(string(f), ".saving-*")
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
