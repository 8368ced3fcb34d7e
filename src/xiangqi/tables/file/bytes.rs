//! Numbers in a header, as LEB128.

pub(super) fn put_number(out: &mut Vec<u8>, mut number: usize) {
    while number >= 128 {
        out.push(number as u8 | 128);
        number >>= 7;
    }
    out.push(number as u8);
}

/// The bytes not yet read. Its methods return `None` at a fault.
pub(super) struct Cursor<'a>(pub &'a [u8]);

impl<'a> Cursor<'a> {
    pub fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    pub fn word(&mut self) -> Option<u32> {
        Some(u32::from_le_bytes(self.take(4)?.try_into().ok()?))
    }

    /// Up to 32 bits.
    pub fn number(&mut self) -> Option<usize> {
        let length = self.0.iter().take(5).position(|&byte| byte < 128)? + 1;
        let digits = self.take(length)?.iter().rev();
        let number = digits.fold(0, |number, &byte| number << 7 | u64::from(byte & 127));
        u32::try_from(number).ok().map(|number| number as usize)
    }
}
