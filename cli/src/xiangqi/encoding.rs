//! The encoding of the records that a command writes.

use anyhow::ensure;
use qipan::xiangqi::Notation;
use qipan::xiangqi::record::{Encoding, Loss, Written};

#[derive(clap::Args, Clone, Copy)]
pub struct OutputEncoding {
    /// The encoding of PGN and DhtmlXQ output. XQWizard and many other Chinese programs need gbk
    #[arg(long, value_name = "ENCODING", default_value = "utf-8")]
    output_encoding: Encoding,
}

impl OutputEncoding {
    pub fn is_utf8(self) -> bool {
        self.output_encoding == Encoding::Utf8
    }

    pub fn check_notation(self, notation: Notation) -> anyhow::Result<()> {
        self.check(match notation {
            Notation::Chinese => "马进",
            Notation::Traditional => "馬進",
            _ => "",
        })
    }

    /// Refuses an encoding that lacks characters without which the file could not be read back.
    pub fn check(self, needed: &str) -> anyhow::Result<()> {
        let encoding = self.output_encoding;
        ensure!(
            encoding.encode(needed).losses.is_empty(),
            "{encoding} cannot write {needed}: choose another --notation or --output-encoding"
        );
        Ok(())
    }

    /// What a file begins with.
    pub fn byte_order_mark(self) -> &'static [u8] {
        match self.output_encoding {
            Encoding::Utf16Le => b"\xff\xfe",
            Encoding::Utf16Be => b"\xfe\xff",
            _ => b"",
        }
    }

    pub fn encode(self, text: Written<String>) -> (Vec<u8>, Vec<Loss>) {
        if self.is_utf8() {
            return (text.data.into_bytes(), text.losses);
        }
        let encoded = self.output_encoding.encode(&text.data);
        (encoded.data, [text.losses, encoded.losses].concat())
    }
}
