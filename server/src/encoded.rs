//! A notice on its way out.

use std::sync::Arc;

use axum::body::Bytes;

/// The text of one message. Its clones share it, and different messages can share pieces.
#[derive(Clone)]
pub struct Encoded(Arc<[Bytes]>);

impl Encoded {
    pub fn of_pieces(pieces: impl Into<Arc<[Bytes]>>) -> Encoded {
        Encoded(pieces.into())
    }

    pub fn pieces(&self) -> &[Bytes] {
        &self.0
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(Bytes::len).sum()
    }
}
