//! Where the networks run.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, OnceLock};

use burn::tensor::{Device, DeviceKind, TensorReadError};
use serde::{Deserialize, Serialize};

/// The user's choice of processor.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum DeviceChoice {
    /// A hardware GPU if there is one, and the CPU otherwise.
    #[default]
    Auto,
    /// Any graphics adapter, even a software one.
    Gpu,
    Cpu,
}

/// A handle on the processor that runs the networks. Clones share their state.
///
/// Creating one is free: graphics drivers are loaded on first use.
#[derive(Clone, Debug, Default)]
pub struct Compute {
    choice: DeviceChoice,
    gpu_failure: Arc<OnceLock<String>>,
    told: Arc<AtomicBool>,
}

impl Compute {
    pub fn new(choice: DeviceChoice) -> Self {
        Self { choice, ..Self::default() }
    }

    pub fn cpu() -> Self {
        Self::new(DeviceChoice::Cpu)
    }

    /// The processor's name. This loads the drivers, so call it while waiting for something else.
    pub fn name(&self) -> &str {
        self.gpu().map_or("CPU", |gpu| &gpu.name)
    }

    /// What to tell the user if work meant for the GPU has gone to the CPU. It is given only once.
    pub fn notice(&self) -> Option<String> {
        let cause = self.gpu_failure.get()?;
        (!self.told.swap(true, Relaxed))
            .then(|| format!("Using the CPU, because the GPU failed: {cause}"))
    }

    /// The device for work that cannot be repeated elsewhere, such as training.
    pub fn device(&self) -> Device {
        self.gpu().map_or_else(Device::flex, |gpu| gpu.device.clone())
    }

    /// Runs `pass`, which builds its tensors on the device it is given and reads the result back.
    /// If the GPU fails, this pass and all later ones run on the CPU.
    pub fn run<T>(&self, pass: impl Fn(&Device) -> Result<T, TensorReadError>) -> T {
        if let Some(gpu) = self.gpu() {
            // burn reports some driver errors at readback and panics on others.
            match catch_unwind(AssertUnwindSafe(|| pass(&gpu.device))) {
                Ok(Ok(result)) => return result,
                Ok(Err(error)) => self.give_up_gpu(&error.to_string()),
                Err(_) => self.give_up_gpu("its driver stopped"),
            }
        }
        pass(&Device::flex()).expect("tensors in main memory can always be read")
    }

    fn gpu(&self) -> Option<&'static Gpu> {
        if self.gpu_failure.get().is_some() {
            return None;
        }
        match self.choice {
            DeviceChoice::Cpu => None,
            DeviceChoice::Auto => HARDWARE_GPU.as_ref(),
            DeviceChoice::Gpu => HARDWARE_GPU.as_ref().or_else(|| {
                let any = ANY_GPU.as_ref();
                any.inspect_err(|cause| self.give_up_gpu(cause)).ok()
            }),
        }
    }

    fn give_up_gpu(&self, cause: &str) {
        self.gpu_failure.get_or_init(|| cause.to_owned());
    }
}

struct Gpu {
    device: Device,
    name: String,
}

// burn opens each adapter at most once in a process. Software adapters are left to `ANY_GPU`
// because they are fifty times slower than the CPU backend.
static HARDWARE_GPU: LazyLock<Option<Gpu>> = LazyLock::new(|| {
    [DeviceKind::DiscreteGpu(0), DeviceKind::IntegratedGpu(0)]
        .into_iter()
        .filter(|_| may_have_gpu())
        .find_map(|kind| Gpu::open(kind).ok())
});
static ANY_GPU: LazyLock<Result<Gpu, String>> =
    LazyLock::new(|| Gpu::open(DeviceKind::DefaultDevice));

/// Asking Linux's drivers takes a tenth of a second, and without a desktop they print errors.
fn may_have_gpu() -> bool {
    let nodes = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];
    !cfg!(target_os = "linux") || nodes.iter().any(|node| Path::new(node).exists())
}

impl Gpu {
    fn open(kind: DeviceKind) -> Result<Self, String> {
        let opened = Device::wgpu_options().device_kind(kind).init_with_setup();
        let (device, setup) = opened.map_err(|error| error.to_string())?;
        let name = setup.adapter.get_info().name;
        Ok(Self { device, name })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failing_gpu_hands_over_to_the_cpu_with_a_notice() {
        let compute = Compute::new(DeviceChoice::Gpu);
        let answer = compute.run(|device| {
            assert_eq!(*device, Device::flex(), "the device was lost");
            Ok(42)
        });
        assert_eq!((answer, compute.name()), (42, "CPU"));
        assert!(compute.notice().is_some() && compute.notice().is_none());
    }
}
