//! Reading a request's body within the limits.

use axum::body::{Body, Bytes, HttpBody};
use tokio::sync::SemaphorePermit;

use super::App;
use crate::limits;
use crate::refusal::{Code, Detail, Refusal, Result, refuse};

/// What `work` makes of the body, off the async threads. A large body comes with its place among
/// the uploads, to be kept while the result takes up memory.
pub async fn digest<T: Send + 'static>(
    app: &App,
    body: Body,
    work: impl FnOnce(Bytes) -> Result<T> + Send + 'static,
) -> Result<(T, Option<SemaphorePermit<'_>>)> {
    let too_large = || {
        Refusal::new(
            Code::TooLarge,
            format_args!("an upload is at most {} MiB", limits::UPLOAD_BYTES >> 20),
        )
        .with(Detail::TooManyBytes { most: limits::UPLOAD_BYTES })
    };
    let size = body.size_hint();
    if size.lower() > limits::UPLOAD_BYTES as u64 {
        return Err(too_large());
    }
    let is_small = size.upper().is_some_and(|bytes| bytes <= limits::MESSAGE_BYTES as u64);
    let Ok(place) = (!is_small).then(|| app.uploads.try_acquire()).transpose() else {
        refuse!(Busy, "the server is reading too many files; try again shortly");
    };
    let reading =
        tokio::time::timeout(limits::TRANSFER, axum::body::to_bytes(body, limits::UPLOAD_BYTES));
    let bytes = reading
        .await
        .map_err(|_| Refusal::new(Code::BadMessage, "the upload took too long"))?
        .map_err(|_| too_large())?;
    let pool = if is_small { &app.errands } else { &app.pool };
    Ok((pool.background(move |_| work(bytes)).await?, place))
}
