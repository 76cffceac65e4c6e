MEMORY
{
    FLASH (rx) : ORIGIN = 0x08000000, LENGTH = 2M
    DTCM (rw)  : ORIGIN = 0x20000000, LENGTH = 128K
}

ENTRY(reset_handler)
stack_top = ORIGIN(DTCM) + LENGTH(DTCM);

SECTIONS
{
    .vectors : { KEEP(*(.vectors)) } > FLASH

    .text : { *(.text*) *(.rodata*) } > FLASH
    .ARM.exidx : { *(.ARM.exidx*) } > FLASH
    .data : ALIGN(4) { data_start = .; *(.data*) . = ALIGN(4); data_end = .; } > DTCM AT> FLASH
    data_load = LOADADDR(.data);
    .bss (NOLOAD) : ALIGN(4) { bss_start = .; *(.bss*) . = ALIGN(4); bss_end = .; } > DTCM
}
