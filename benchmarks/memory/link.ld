/* Code in flash or, by its section, in ITCM. Variables and the stack in the first 64 KiB of DTCM. */
ENTRY(reset)
stack_top = 0x20010000;

SECTIONS {
    .vectors 0x08000000 : { KEEP(*(.vectors)) }
    .text : { *(.reset .text .text.* .rodata .rodata.*) . = ALIGN(32); }
    .itcm 0x400 : AT(ADDR(.text) + SIZEOF(.text)) { itcm_start = .; *(.itcm) . = ALIGN(4); itcm_end = .; }
    .data 0x20000000 : AT(LOADADDR(.itcm) + SIZEOF(.itcm)) { data_start = .; *(.data .data.*) . = ALIGN(4); data_end = .; }
    .bss ALIGN(0x20000000 + SIZEOF(.data), 32) (NOLOAD) : { bss_start = .; *(.bss .bss.* COMMON) bss_end = .; }
    /DISCARD/ : { *(.ARM.exidx*) }
}

itcm_load = LOADADDR(.itcm);
data_load = LOADADDR(.data);
