package modelstore

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"zhubi/nlp/meaning"
)

// Progress is how many bytes of the published files are in place. Once Done reaches Total, the weights are prepared,
// which takes a few seconds.
type Progress struct{ Done, Total int64 }

// Install puts the published files in place, from a folder or else from the hub, and prepares the weights with and
// without the adapter. It keeps what is already right, and resumes a broken download. Progress may be nil.
// If it needs the hub and finds none, it returns [ErrUnreachable] within seconds.
func (s *Store) Install(ctx context.Context, from string, progress func(Progress)) error {
	if progress == nil {
		progress = func(Progress) {}
	}
	return s.locked(ctx, func() error {
		done, total := int64(0), s.Status().DownloadBytes
		for _, file := range s.files() {
			if err := s.place(ctx, file, from, func(bytes int64) { progress(Progress{done + bytes, total}) }); err != nil {
				return err
			}
			done += file.Bytes
			progress(Progress{done, total})
		}
		s.removeStale()
		for _, variant := range []*Store{s, s.Published()} {
			model, err := variant.openPreparing(ctx, meaning.Options{})
			if err != nil {
				return err
			}
			if err := model.Close(); err != nil {
				return err
			}
		}
		return nil
	})
}

// removeStale deletes the weights that other releases prepared. One that is in use may refuse, and can wait.
func (s *Store) removeStale() {
	entries, _ := os.ReadDir(s.path(""))
	for _, entry := range entries {
		path := s.path(entry.Name())
		if strings.Contains(entry.Name(), preparedSuffix) && !slices.Contains([]string{s.preparedPath(), s.Published().preparedPath()}, path) {
			os.Remove(path)
		}
	}
}

// place puts one published file in the store.
func (s *Store) place(ctx context.Context, file File, from string, progress func(int64)) error {
	path := s.path(file.Name)
	if file.check(path) == nil {
		return nil
	}
	if err := os.MkdirAll(s.path(""), 0o755); err != nil {
		return err
	}
	if err := os.RemoveAll(path); err != nil {
		return err
	}
	source, fill := from, func(dst *os.File) error { return s.copyFrom(ctx, from, file, dst, progress) }
	if from == "" {
		source, fill = s.redactedEndpoint(), func(dst *os.File) error { return s.download(ctx, file, dst, progress) }
	}
	checked := func(dst *os.File) error {
		if err := fill(dst); err != nil {
			return err
		}
		return file.check(dst.Name())
	}
	resumed := from == "" && sizeOf(path+partialSuffix) > 0
	err := writeWhole(path, checked)
	if resumed && errors.Is(err, errMismatch) {
		err = writeWhole(path, checked) // The fault may have been in the part from before.
	}
	if errors.Is(err, errMismatch) {
		return fail(wrongFile, err, file.Name, source, file.SHA256)
	}
	return err
}

// writeWhole has fill finish a partial file, which then takes the path. A partial file that is wrong, or that has
// filled the disk, is deleted. Any other is kept, for a download to resume.
func writeWhole(path string, fill func(partial *os.File) error) error {
	partial, err := os.OpenFile(path+partialSuffix, os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		return err
	}
	if err = fill(partial); err == nil {
		err = partial.Sync()
	}
	if closeErr := partial.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = os.Rename(partial.Name(), path)
	}
	if errors.Is(err, errMismatch) || isDiskError(err) {
		os.Remove(partial.Name())
	}
	return err
}

func (s *Store) copyFrom(ctx context.Context, folder string, file File, dst *os.File, progress func(int64)) error {
	src, err := os.Open(filepath.Join(folder, file.Name))
	if errors.Is(err, os.ErrPermission) {
		return fail(unreadable, err, err)
	} else if err != nil {
		return fail(notInFolder, err, folder, s.Weights.Name, s.Tokenizer.Name)
	}
	defer src.Close()
	if sizeOf(src.Name()) != file.Bytes {
		return errMismatch
	}
	return file.writeFrom(ctx, dst, 0, src, progress)
}

// writeFrom replaces what dst holds from an offset on, and stops at the file's size.
func (f File) writeFrom(ctx context.Context, dst *os.File, offset int64, src io.Reader, progress func(int64)) error {
	const step = 64 << 10 // Small enough for a slow link to show life.
	if sizeOf(dst.Name()) > offset {
		if err := dst.Truncate(offset); err != nil {
			return err
		}
	}
	for offset < f.Bytes && ctx.Err() == nil {
		written, err := io.CopyN(io.NewOffsetWriter(dst, offset), src, min(step, f.Bytes-offset))
		if errors.Is(err, io.EOF) { // The source is whole but short, such as a page in place of the file.
			return errMismatch
		} else if err != nil {
			return err
		}
		offset += written
		progress(offset)
	}
	return context.Cause(ctx)
}

// check returns errMismatch if the file at path is another.
func (f File) check(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, io.LimitReader(file, f.Bytes+1)); err != nil {
		return err
	}
	if hex.EncodeToString(sum.Sum(nil)) != f.SHA256 {
		return errMismatch
	}
	return nil
}
