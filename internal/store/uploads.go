package store

import (
	"errors"
	"io"
	"time"
)

// uploadHead is an upload's document.
type uploadHead struct {
	Name string
	Size int64
	// Data is where the first release kept the file.
	Data []byte `json:",omitempty"`
}

// pieceBytes bounds what the database copies at a time.
const pieceBytes = 1 << 20

// SaveUpload is [Tx.SaveDocument] for a new file.
func (tx *Tx) SaveUpload(examID, name, fileName string, content *io.SectionReader, expires time.Time) error {
	if err := tx.SaveDocument(examID, name, uploadHead{Name: fileName, Size: content.Size()}, expires); err != nil {
		return err
	}
	buffer := make([]byte, min(pieceBytes, content.Size()))
	for at := int64(0); at < content.Size(); at += pieceBytes {
		piece := buffer[:min(pieceBytes, content.Size()-at)]
		if n, err := content.ReadAt(piece, at); n < len(piece) {
			return err
		}
		if err := tx.exec(`INSERT INTO upload_pieces (exam_id, name, number, content) VALUES ($1, $2, $3, $4)`, examID, name, at/pieceBytes, piece); err != nil {
			return err
		}
	}
	return nil
}

// Upload is a user's file that waits to be imported. It holds one piece at a time, and is for one goroutine.
type Upload struct {
	FileName string
	Size     int64

	tx           *Tx
	examID, name string
	// piece starts at offset.
	piece  []byte
	offset int64
	err    error
}

// Upload opens what SaveUpload stored, to be read within the transaction.
func (tx *Tx) Upload(examID, name string) (*Upload, error) {
	var head uploadHead
	err := tx.Document(examID, name, &head)
	return &Upload{FileName: head.Name, Size: max(head.Size, int64(len(head.Data))), tx: tx, examID: examID, name: name, piece: head.Data}, err
}

// Resume has the reading go on in a later transaction. It returns [ErrNotFound] if the upload has gone meanwhile.
func (u *Upload) Resume(tx *Tx) error {
	u.tx = tx
	_, err := one(tx, itself[int], `SELECT 1 FROM documents WHERE exam_id = $1 AND name = $2`, u.examID, u.name)
	return err
}

// ReadAt implements [io.ReaderAt].
func (u *Upload) ReadAt(into []byte, at int64) (read int, _ error) {
	for read < len(into) && u.err == nil {
		if at < 0 || at >= u.Size {
			return read, io.EOF
		}
		if at < u.offset || at >= u.offset+int64(len(u.piece)) {
			u.offset = at - at%pieceBytes
			u.piece, u.err = one(u.tx, itself[[]byte], `SELECT content FROM upload_pieces WHERE exam_id = $1 AND name = $2 AND number = $3`, u.examID, u.name, at/pieceBytes)
			if u.err == nil && at >= u.offset+int64(len(u.piece)) {
				u.err = errors.New("a stored file is cut short")
			}
			continue
		}
		n := copy(into[read:], u.piece[at-u.offset:])
		read, at = read+n, at+int64(n)
	}
	return read, u.err
}

// Err is the database's failure, if it has failed, which a reader of the file would take for damage to the file.
func (u *Upload) Err() error { return u.err }

// Whole reads all of the file.
func (u *Upload) Whole() ([]byte, error) {
	data := make([]byte, u.Size)
	_, err := u.ReadAt(data, 0)
	return data, err
}

// TrimUploads deletes all but the newest of an exam's documents that expire.
func (tx *Tx) TrimUploads(examID string, kept int) error {
	return tx.exec(`DELETE FROM documents WHERE exam_id = $1 AND expires_at > 0 AND name NOT IN
		(SELECT name FROM documents WHERE exam_id = $1 ORDER BY expires_at DESC LIMIT $2)`, examID, kept)
}
