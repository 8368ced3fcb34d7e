//! Opening a WebSocket, and writing to it without a buffer.

use std::io::{self, IoSlice};

use axum::body::Body;
use axum::extract::Request;
use axum::response::Response;
use futures_util::SinkExt;
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use tokio::io::AsyncWriteExt;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

use crate::encoded::Encoded;
use crate::limits;
use crate::refusal::{Code, Refusal, Result};

pub type WebSocket = WebSocketStream<TokioIo<Upgraded>>;

/// The answer to `request`, and the socket that there will be once it is sent.
pub fn accept(request: Request) -> Result<(Response, impl Future<Output = Option<WebSocket>>)> {
    let response = create_response_with_body(&request, Body::empty)
        .map_err(|cause| Refusal::new(Code::BadMessage, cause))?;
    let config = WebSocketConfig::default()
        .read_buffer_size(1024)
        .max_frame_size(Some(limits::MESSAGE_BYTES))
        .max_message_size(Some(limits::MESSAGE_BYTES));
    let upgrade = hyper::upgrade::on(request);
    Ok((response, async move {
        let stream = TokioIo::new(upgrade.await.ok()?);
        Some(WebSocketStream::from_raw_socket(stream, Role::Server, Some(config)).await)
    }))
}

/// Sends `text` straight from its pieces. The socket's own `send` would copy it into a buffer that
/// never shrinks, so that every connection kept the size of the whole lobby.
pub async fn write(socket: &mut WebSocket, text: &Encoded) -> tungstenite::Result<()> {
    // A pong may be half written.
    socket.flush().await?;
    let mut header = Vec::new();
    FrameHeader { opcode: OpCode::Data(Data::Text), ..FrameHeader::default() }
        .format(text.len() as u64, &mut header)?;
    let mut slices = vec![IoSlice::new(&header)];
    slices.extend(text.pieces().iter().map(|piece| IoSlice::new(piece)));
    let mut unsent = &mut slices[..];
    while !unsent.is_empty() {
        match socket.get_mut().write_vectored(unsent).await? {
            0 => return Err(io::Error::from(io::ErrorKind::WriteZero).into()),
            sent => IoSlice::advance_slices(&mut unsent, sent),
        }
    }
    Ok(())
}
