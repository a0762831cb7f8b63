//! Tells a picture from anything else that a camera may send.

use jiff::Timestamp;
use threshold_service::Picture;

pub(super) const MAX_BYTES: usize = 10 << 20;

/// Goes by the bytes: cameras mislabel their pictures, and an SVG would carry scripts onto the page.
pub(super) fn recognise(bytes: Vec<u8>, taken_at: Option<Timestamp>) -> Option<Picture> {
    let media_type = match bytes.as_slice() {
        [0xff, 0xd8, 0xff, ..] => "image/jpeg",
        [0x89, b'P', b'N', b'G', b'\r', b'\n', 0x1a, b'\n', ..] => "image/png",
        _ => return None,
    };
    Some(Picture { bytes, media_type, taken_at })
}
