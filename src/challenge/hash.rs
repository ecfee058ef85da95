//! SHA-256 hashes and salts, which files spell in hexadecimal.

use std::fmt;

use sha2::{Digest, Sha256};

use crate::problem::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hash256([u8; 32]);

impl Hash256 {
    /// Of the lines `compgrid-challenge PURPOSE` and `parts`, none of which holds a line end.
    pub(super) fn of(purpose: &str, parts: &[String]) -> Self {
        let text = format!("compgrid-challenge {purpose}\n{}\n", parts.join("\n"));
        Self(Sha256::digest(text).into())
    }

    /// From the system, so that nobody can guess it.
    pub(super) fn random() -> Result<Self> {
        let mut bytes = [0; 32];
        getrandom::fill(&mut bytes).map_err(|fault| Error::new(format!("the system gives no random salt: {fault}")))?;
        Ok(Self(bytes))
    }

    pub fn parse(text: &str) -> Option<Self> {
        let digits: Vec<u32> = text.chars().map(|digit| digit.to_digit(16)).collect::<Option<_>>()?;
        let (pairs, []) = digits.as_chunks() else { return None };
        let bytes: Vec<u8> = pairs.iter().map(|[high, low]| (16 * high + low) as u8).collect();
        bytes.try_into().ok().map(Self)
    }

    /// Its first eight bytes, big-endian.
    pub(super) fn seed(self) -> u64 {
        self.0[..8].iter().fold(0, |seed, &byte| seed << 8 | u64::from(byte))
    }

    /// Its first 64 bits, for file names and for people to compare.
    pub fn short(self) -> String {
        format!("{:016x}", self.seed())
    }
}

impl fmt::Display for Hash256 {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for byte in self.0 {
            write!(formatter, "{byte:02x}")?;
        }
        Ok(())
    }
}
