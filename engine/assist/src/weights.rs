//! Weights files: a line that says what they are for, then burn's own format.
//!
//! The line reads `bachi <kind> <contract version> <CRC-32 of the rest>`.

use std::path::Path;

use bachi_chart::file::{FileError, write_atomically};
use burn::module::Module;
use burn::store::ModuleRecord;
use burn::tensor::Bytes;

const MAGIC: &str = "bachi";

/// What a network's weights must agree with: its shape, and the meaning of its inputs and outputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contract {
    /// One word, such as `encoder`.
    pub kind: &'static str,
    /// Raised whenever older weights would give wrong results.
    pub version: u32,
}

#[derive(Debug, thiserror::Error)]
pub enum WeightsError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Unwritable(#[from] FileError),
    #[error("this is not a Bachi model")]
    NotAModel,
    #[error("this model is of the kind \"{found}\", and \"{wanted}\" is needed")]
    OtherKind { found: String, wanted: &'static str },
    #[error("this model was trained for contract version {found}, and Bachi uses {wanted}")]
    OtherVersion { found: u32, wanted: u32 },
    #[error("this model is damaged or incomplete")]
    Damaged,
    #[error("these weights do not fit the network: {0}")]
    Misfit(#[from] burn::store::RecordError),
}

impl Contract {
    /// Fills `blank` with the weights in `file`, which must have been written under this contract.
    pub fn decode<M: Module>(self, blank: M, file: &[u8]) -> Result<M, WeightsError> {
        let payload = Bytes::from_bytes_vec(self.payload(file)?.to_vec());
        Ok(blank.try_load_record(ModuleRecord::from_bytes(payload)?)?)
    }

    pub fn load<M: Module>(self, blank: M, path: &Path) -> Result<M, WeightsError> {
        self.decode(blank, &std::fs::read(path)?)
    }

    pub fn encode<M: Module>(self, module: M) -> Result<Vec<u8>, WeightsError> {
        let payload = module.into_record().into_bytes()?;
        let checksum = crc32fast::hash(&payload);
        let header = format!("{MAGIC} {} {} {checksum}\n", self.kind, self.version);
        Ok([header.as_bytes(), &payload].concat())
    }

    /// Replaces the file in one step, so an interrupted save leaves the last checkpoint whole.
    pub fn save<M: Module>(self, module: M, path: &Path) -> Result<(), WeightsError> {
        Ok(write_atomically(path, &self.encode(module)?)?)
    }

    fn payload(self, file: &[u8]) -> Result<&[u8], WeightsError> {
        let rest = file.strip_prefix(MAGIC.as_bytes());
        let (kind, version, checksum, payload) =
            split_header(rest.ok_or(WeightsError::NotAModel)?).ok_or(WeightsError::Damaged)?;
        if kind != self.kind {
            let (found, wanted) = (kind.to_owned(), self.kind);
            Err(WeightsError::OtherKind { found, wanted })
        } else if version != self.version {
            let (found, wanted) = (version, self.version);
            Err(WeightsError::OtherVersion { found, wanted })
        } else if checksum != crc32fast::hash(payload) {
            Err(WeightsError::Damaged)
        } else {
            Ok(payload)
        }
    }
}

fn split_header(file: &[u8]) -> Option<(&str, u32, u32, &[u8])> {
    let end = file.iter().position(|&byte| byte == b'\n')?;
    let mut words = str::from_utf8(&file[..end]).ok()?.split_whitespace();
    let kind = words.next()?;
    let mut number = || words.next()?.parse().ok();
    Some((kind, number()?, number()?, &file[end + 1..]))
}

#[cfg(test)]
mod tests {
    use burn::nn::{Linear, LinearConfig};
    use burn::tensor::Device;

    use super::*;

    const TOY: Contract = Contract { kind: "toy", version: 2 };

    fn layer(inputs: usize) -> Linear {
        LinearConfig::new(inputs, 2).init(&Device::flex())
    }

    #[test]
    fn saved_weights_load_unchanged() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("toy.bpk");
        let saved = layer(3);
        let weights = saved.weight.val().into_data();
        TOY.save(saved, &path).unwrap();
        let loaded = TOY.load(layer(3), &path).unwrap();
        assert_eq!(loaded.weight.val().into_data(), weights);
    }

    #[test]
    fn other_files_are_refused_with_the_reason() {
        let file = TOY.encode(layer(3)).unwrap();
        let refusal = |contract: Contract, inputs, file: &[u8]| {
            let error = contract.decode(layer(inputs), file).unwrap_err();
            error.to_string()
        };
        let mut flipped = file.clone();
        *flipped.last_mut().unwrap() ^= 1;

        assert!(refusal(TOY, 3, b"OggS").contains("not a Bachi model"));
        assert!(refusal(TOY, 3, &file[..file.len() - 1]).contains("damaged"));
        assert!(refusal(TOY, 3, &flipped).contains("damaged"));
        assert!(refusal(TOY, 4, &file).contains("do not fit"));
        assert!(refusal(Contract { version: 3, ..TOY }, 3, &file).contains("version 2"));
        assert!(refusal(Contract { kind: "x", ..TOY }, 3, &file).contains("\"toy\""));
    }
}
