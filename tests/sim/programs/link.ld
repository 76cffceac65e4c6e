/* No initialised data, so the test programs need no copy loop. */
ENTRY(reset)
SECTIONS {
    .text origin : { KEEP(*(.vectors)) *(.text*) *(.rodata*) }
    .bss 0x20000000 (NOLOAD) : { bss_start = .; *(.bss*) . = ALIGN(4); bss_end = .; }
    /DISCARD/ : { *(.ARM.exidx*) }
}
PROVIDE(on_hard_fault = unexpected);
PROVIDE(on_bus_fault = unexpected);
PROVIDE(on_svc = unexpected);
PROVIDE(on_pendsv = unexpected);
PROVIDE(on_systick = unexpected);
PROVIDE(on_irq0 = unexpected);
PROVIDE(on_irq1 = unexpected);
PROVIDE(on_tim2 = unexpected);
PROVIDE(on_usart = unexpected);
