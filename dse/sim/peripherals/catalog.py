"""The models that a chip's `peripherals` table can name."""

from dse.sim.peripherals.clocks import ClockTree
from dse.sim.peripherals.crc import Crc
from dse.sim.peripherals.debug import DebugMcu
from dse.sim.peripherals.dma import BasicDma, Dma
from dse.sim.peripherals.flags import F7Adc, F7Exti, H7Adc, H7Exti
from dse.sim.peripherals.flash import F7Flash, Flash
from dse.sim.peripherals.flash_h7 import H7Flash
from dse.sim.peripherals.gpio import Gpio, H7Gpio
from dse.sim.peripherals.imxrt import Analog, Ccm, Gpr
from dse.sim.peripherals.lpuart import Lpuart
from dse.sim.peripherals.peripheral import Peripheral
from dse.sim.peripherals.pwr import F7Pwr, H7Pwr, H7Syscfg, Pwr
from dse.sim.peripherals.rcc import F7Rcc
from dse.sim.peripherals.rcc_h7 import H7Rcc
from dse.sim.peripherals.rng import Rng
from dse.sim.peripherals.serial import OutputRegister, SerialPort
from dse.sim.peripherals.tim import Tim, Tim32
from dse.sim.peripherals.usart import Usart
from dse.space.chip import Chip
from dse.space.chip_parts import Model

MODELS: dict[Model, type[Peripheral]] = {
    "stm32f7_rcc": F7Rcc,
    "stm32f7_pwr": F7Pwr,
    "stm32f7_flash": F7Flash,
    "stm32f7_gpio": Gpio,
    "stm32f7_exti": F7Exti,
    "stm32f7_adc": F7Adc,
    "stm32h7_exti": H7Exti,
    "stm32h7_adc": H7Adc,
    "stm32h7_bdma": BasicDma,
    "stm32h7_rcc": H7Rcc,
    "stm32h7_pwr": H7Pwr,
    "stm32h7_flash": H7Flash,
    "stm32h7_gpio": H7Gpio,
    "stm32h7_syscfg": H7Syscfg,
    "stm32_dbgmcu": DebugMcu,
    "stm32_usart": Usart,
    "stm32_tim": Tim,
    "stm32_tim32": Tim32,
    "stm32_dma": Dma,
    "stm32_rng": Rng,
    "stm32_crc": Crc,
    "imxrt_ccm": Ccm,
    "imxrt_analog": Analog,
    "imxrt_gpr": Gpr,
    "imxrt_lpuart": Lpuart,
    "output": OutputRegister,
}
INWARD = (Analog, ClockTree, Crc, DebugMcu, Flash, Gpr, H7Syscfg, Pwr, Rng)
"""These only serve the core: what is written to them shows outside the chip in nothing but speed and results."""


def serial_ports(chip: Chip) -> list[str]:
    models = {name: MODELS[block.model] for name, block in chip.peripherals.items() if block.model}
    return [name for name, model in models.items() if issubclass(model, SerialPort | OutputRegister)]
